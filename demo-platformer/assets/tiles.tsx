<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="tiles.png" width="256" height="112"/>
 <tile id="16"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="18"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="19" type="spikes"><objectgroup draworder="index"><object id="1" x="3" y="11" width="10" height="5"/></objectgroup></tile>
 <tile id="22" type="decor"/>
 <tile id="23" type="decor"/>
 <tile id="24" type="decor"/>
 <tile id="25" type="decor"/>
 <tile id="26" type="decor"/>
 <tile id="27" type="decor"/>
 <tile id="28" type="decor"><animation><frame tileid="28" duration="260"/><frame tileid="29" duration="260"/><frame tileid="30" duration="260"/><frame tileid="29" duration="260"/></animation></tile>
 <tile id="29" type="decor"/>
 <tile id="30" type="decor"/>
 <tile id="48"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="50"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="51" type="spikes"><objectgroup draworder="index"><object id="1" x="3" y="11" width="10" height="5"/></objectgroup></tile>
 <tile id="54" type="decor"/>
 <tile id="55" type="decor"/>
 <tile id="56" type="decor"/>
 <tile id="57" type="decor"/>
 <tile id="58" type="decor"/>
 <tile id="59" type="decor"/>
 <tile id="60" type="decor"><animation><frame tileid="60" duration="320"/><frame tileid="61" duration="320"/><frame tileid="62" duration="320"/><frame tileid="61" duration="320"/></animation></tile>
 <tile id="61" type="decor"/>
 <tile id="62" type="decor"/>
 <tile id="80"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="82"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup draworder="index"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup></tile>
 <tile id="83" type="spikes"><objectgroup draworder="index"><object id="1" x="3" y="11" width="10" height="5"/></objectgroup></tile>
 <tile id="86" type="decor"/>
 <tile id="87" type="decor"/>
 <tile id="88" type="decor"/>
 <tile id="89" type="decor"/>
 <tile id="90" type="decor"/>
 <tile id="91" type="decor"/>
 <tile id="92" type="decor"><animation><frame tileid="92" duration="120"/><frame tileid="93" duration="120"/><frame tileid="94" duration="120"/><frame tileid="93" duration="120"/></animation></tile>
 <tile id="93" type="decor"/>
 <tile id="94" type="decor"/>
 <tile id="96" type="start"/>
 <tile id="97" type="coin"/>
 <tile id="98" type="beetle"/>
 <tile id="99" type="bat"/>
 <tile id="100" type="spitter"/>
 <tile id="101" type="boss"/>
 <tile id="102" type="checkpoint"/>
 <tile id="103" type="goal"/>
 <tile id="104" type="lift"/>
 <tile id="105" type="crusher"/>
</tileset>
